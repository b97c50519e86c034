"""The English and a little Chinese in which people say what a mention is. Most are searched for before it."""

import re


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


# What may stand between the words and the mention.
_STYLE = r"""[\s`*_"'(\[:@!/$]*+"""

EXAMPLE = _words(r"""
    \be\.g\b | \bfor\ (?:example|instance)\b | \bsuch\ as\b | \blike\W*$ | \b(?:imagine|suppose|hypothetical)\b
    | ^\W*(?:good|bad|wrong|correct|incorrect|avoid)\W{0,3}: | [❌✗✘] | 例如 | 例： | 比如
""")
EXAMPLE_LABEL = _words(r"(?:^|[(|])\W*(?:\w+\ )?examples?\W{0,3}:")
EXAMPLE_TITLE = _words(r"^\W*(?:(?:good|bad|an?)\ )?(?:example|sample)\b(?!\ files)|\bchangelog\b")

_MAKING = r"""
    \b(?:(?:creat|writ|sav|generat|produc|delet|remov|initiali[sz])(?:e|es|ed|ing) | written | touch | mkdir | tee
       | (?:emit|append|add|put|persist|scaffold)(?:s|ed|ing)?)
    # These are nouns too.
    | (?:^\W*|[,:]\ \W*|\b(?:and|then|to|will|must|should|it)\ )(?:output|export|record|log|store|place|cache|build)s?
"""
_MOVING = r"\b(?:copy|move|rename|extract|split|download|stored|placed|cached)s?"
# What is made. In "before creating it, read the rules in", another verb has taken over.
_OBJECT = r"(?:(?!(?:,|\ and|\ then)\ (?:read|review|see|follow|consult|check)\b|\ (?:following|per)\b)[^;|]){0,70}"
MADE = _words(rf"""
    (?:{_MAKING})(?:\ (?:an?|the|new|its|your|files?|script|path|directory|folder|named|called)){{0,4}}{_STYLE}$
    | (?:{_MAKING}|{_MOVING})\b{_OBJECT}\ (?:to|into|as|at|under|in)(?:\ (?:an?|the|new|file)){{0,3}}{_STYLE}$
    # After a task such as "Build a chart", an arrow points at what to read.
    | (?:{_MOVING}|\bsaves?)\b[^;|]{{0,70}}\ →{_STYLE}$
    | (?:\S\s+>>?|\s-o|--out[\w-]*=?|\b(?:cp|mv)\ +\S+\ ){_STYLE}$ | (?:生成|创建|写入|保存|输出)[^。，]{{0,12}}$
""")
MADE_AFTER = _words(r"""
    ^\W*(?:is|are|will\ be|gets)\ (?:auto-?|then\ )?(?:created|generated|written)
    | .{0,60}(?:\((?:auto-?)?|\bto\ be\ )(?:generated|created)
""")
PRODUCTS = _words(r"\b(?:(?:create|generate|produce|write|output|scaffold|move)s?|artifacts|deliverables)\b")

_GONE = r"(?:removed|renamed|deleted|merged|replaced|deprecated|retired)"
_THERE = r"(?:exists?|present|available|installed|missing|absent)"
# Searched for in the whole sentence, where `§` stands for the mention.
OPTIONAL = _words(rf"""
    \b(?:if|when|unless|whether)\b[^,;]{{0,40}}§[^,;]{{0,40}}\b{_THERE}\b
    | \b(?:if|when|where|unless)\ (?:(?:it|one|they)(?:\ is|\ are|'s)?\ )?(?:not\ )?{_THERE}\b
    | \b(?:if|when)\b.{{0,90}}\b{_THERE}\W+(?:load|read|use|run)\ it\b | \bif\ (?:you\ have|there\ is)\b[^,]{{0,30}}§
    | \(\W*(?:planned|future|todo|external|deprecated|built-?in|if\ any)\b | \bcoming\ soon\b | \bgit-?ignored\b
    | §\W*(?:skill\W*)?\(optional | §.{{0,30}}\b(?:no\ longer|(?:does\ not|doesn't|may\ not)\ exist
        |not\ (?:\w+\ )?yet)\b
    | §.{{0,30}}\b(?:was|were|been|is|are)\ (?:an?\ |now\ )?{_GONE}\b
    | \b(?:(?:was|were|been)\ (?:removed|deleted|retired)[^,;§]{{0,60}}:|(?:replace|supersede)s\b)[^;)]{{0,120}}§
    | \balias(?:es)?\W{{0,2}}:.{{0,80}}§ | \binstall\ the\ .{{1,40}}\bplugin\b.{{0,80}}§
    | §\W*\(if\ [^)]{{0,60}}{_THERE}
    | \b(?:official|upstream|external|third-party|built-?in|Anthropic(?:['’]s)?){_STYLE}§
    | §.{{0,20}}\bfrom\ the\ \S+\ (?:plugin|marketplace)\b
    | \b(?:not?|never|old|former(?:ly)?|legacy|replaces|(?:check|look)\ for)(?:\ \w+){{0,2}}{_STYLE}§
    | \bnot\ yet(?:\ \w+){{1,3}}{_STYLE}§ | \b(?:adapted|derived|forked|ported)\ from\b[^,;]{{0,40}}§
""")
FOREIGN = _words(rf"""
    \b(?:your|their|(?!skill|plugin)\w+['’]s)(?:\ [\w-]+){{0,2}}{_STYLE}$
    | \b(?:upstream|clone[ds]?|target\ (?:repo|project))\b | \bin\ (?:the|your)\ (?:\S+\ )?(?:repo|project)
""")
FOREIGN_AFTER = _words(r"""
    ^\W*(?:in|from|of|at)\ (?:the|your|their)\ (?:\S+\ ){0,2}?(?:repo|project|codebase|sdk|package|source)
""")

POINTER = _words(rf"""
    (?: \b(?:see|read|load|follow|consult|refer\ to|per|open|review|references?|details|template|guide)
      | \b(?:described|documented|defined|detailed|listed|found|provided|specified|available|lives?|are|is
           |templates?|format|guid(?:e|ance|elines)|rules|steps|instructions|checklist|schema|patterns?)\ (?:in|at|from)
      | 参见 | 参考 | 详见 | 阅读 | 参照 )
    (?:\ (?:also|the|our|bundled|file|full)){{0,3}}{_STYLE}$
""")
CITATION = _words(rf"\bsee{_STYLE}$")
BUNDLED_AFTER = _words(r"""
    [`*]*\ (?:lives\ |is\ )?\(?(?:in|from)\ (?:this\ skill|the\ (?:skill(?:['’]s)?|same)\ (?:folder|directory))
""")
USE = _words(rf"""
    \b(?:us(?:e|es|ing)|invok(?:e|es|ing)|load|call|(?:re-?)?run|execute|apply|follow|see|via|try|launch|spawn|dispatch
       |with|activate|trigger|consult|(?:delegate|defer|refer|switch|hand\w*\ ?off|route|proceed)s?\ to)
    (?:\ (?:also|the|bundled|script)){{0,3}}{_STYLE}$
""")
HANDOVER = _words(rf"\b(?:invoke|(?:delegate|hand\w*\ ?(?:off|over))s?\ to){_STYLE}$")
RUNNER = re.compile(r"""(?:^[\s$>!`]*|\b(?:python3?|bash|sh|node|pwsh|run|tsx|bun|ruby|source|cat)\s+["']?)$""")
