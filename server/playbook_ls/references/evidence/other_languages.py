"""How people say, in other languages than English, that a mention is an example, an output or optional."""

import re

# Searched for in the mention's line, where `§` stands for it. `GAP` stays within a sentence.
_EXPLAINED = r"""
    (?: \b(?:z\.\ ?B\.|zum\ Beispiel|beispielsweise|bspw\.|por\ ejemplo|p\.\ ?ej\.|par\ exemple|p\.\ ?ex\.
          |por\ exemplo|(?:ad|per)\ esempio|bijvoorbeeld|bijv\.|na\ przykład|np\.|örneğin
          |ví\ dụ|например|наприклад)(?!\w)
      | \b(?:Beispiel|ejemplo|exemple|exemplo|esempio|voorbeeld|örnek|пример|ex|예|예시)\w?\ ?:
      | 例えば | たとえば | 示例[：:] | 例[：:] | 예를\ 들어 ) GAP §
    | \b(?:speicher[en]|erstellen?|erzeugen?|guardar?|crear?|generar?|enregistre[rz]?|cré(?:e|er|ez)|salv(?:e|ar)
         |cri(?:e|ar)|сохран[ия]\w*|созда[йт]\w*|запиш\w+)\b GAP §
    | § \W{0,4}(?:に(?:保存|出力|書き|記録)|を(?:作成|生成)|として保存|など|のよう|があれば|が存在す
         |에\ ?(?:저장|기록)|[을를]\ ?생성|(?:speichern|anlegen|erstellen)\b)
    | \b(?:falls|wenn|sofern)\ vorhanden | \bs[ie]\ (?:existe|existir|esiste)\b | \bs['’]il\ existe
    | \bесли\ (?:есть|существует) | 如果存在 | 若存在 | 如有
""".replace("GAP", r"(?:(?![.!?]\s|。)[^§]){0,60}")


def is_explained(before: str, after: str) -> bool:
    # Compiled at its first use, which most runs never reach.
    return bool(re.search(_EXPLAINED, f"{before}§{after}", re.IGNORECASE | re.VERBOSE))
