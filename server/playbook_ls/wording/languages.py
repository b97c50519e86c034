"""Which language a text is in, told by its function words."""

from collections.abc import Iterable

ENGLISH = "english"

_FUNCTION_WORDS = {
    ENGLISH: """
        a about above across after again against all along already also always am among an and another any anything
        are aren around as at be because been before being below between both but by can cannot could couldn d did
        didn do does doesn doing don done down during e each eg either else etc even ever every few for from further g
        had has have having he hello her here hers hey hi him his how however i ie if in into is isn it its itself
        just ll m may me might more most much must my myself need needs neither no nor not now of off on once one only
        onto or other others our ours out over own per please rather re s same shall she should so some someone
        something such t than thank thanks that the their theirs them then there these they this those through to too
        toward towards under until up upon us use used uses using ve very via vs want wants was we were what whatever
        when whenever where whether which while who whom whose why will with within without won would yet you your
        yours yourself""",
    "dutch": """
        aan als bij dat de deze die dit door een en er gebruik gebruiker het ik in is je kan met mijn naar niet of om
        ook op te tot uit van voor vraagt wanneer wil worden wordt zijn""",
    "french": """
        à au aux avec ce ces cette d dans de demande des du elle en est et être il j je l la le les leur lorsque
        lorsqu ma mes mon ne nous on ou par pas pour qu quand que qui sa se ses son sont sur un une utilisateur
        utilise utiliser utilisez veut vous""",
    "german": """
        als am an auch auf aus bei benutzer bitte das dass dem den der des die diese diesen dieser dieses durch ein
        eine einem einen einer eines es für ich im in ist kann mein meine mit möchte nach nicht nutzer oder sich sie
        sind soll sollen über um und verwende verwenden vom von wenn werden wie will wird zu zum zur""",
    "italian": """
        a al alla che chiede con da dal dei del della delle di e è gli i il in l la le lo nel nella non o per quando
        questa questo si sono su sul un una uno usa usare utente vuole""",
    "portuguese": """
        a ao aos as com como da das de do dos e é em esta este eu meu minha na não nas no nos o os ou para pede pedir
        pelo por quando que quer se seu sua um uma usar use usuário""",
    "russian": """
        а без бы в во все для до его если же за и из или используй использовать используйте их к как когда ли мне мой
        на не но о об он от по пользователь при просит с со то у хочет что чтобы это этот я""",
    "spanish": """
        a al como con cuando de del el en es esta este la las lo los mi no o para pida pide por que quiere se sin
        sobre su sus un una unos usa úsalo usar usuario y""",
}
FUNCTION_WORDS = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}


def language_of(words: Iterable[str]) -> str:
    """The Snowball name of the language of these lower-case words; English unless another has clearly more votes."""
    present = set(words)
    votes = {language: len(present & known) for language, known in FUNCTION_WORDS.items()}
    # One foreign-looking word is as likely an abbreviation (`os`, `des`) as a language.
    votes[ENGLISH] = max(votes[ENGLISH], 1)
    return max(votes, key=votes.__getitem__)
