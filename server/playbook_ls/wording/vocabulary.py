"""What is known of English words in advance, so that a verdict never depends on the rest of a catalog."""

from playbook_ls.wording.terms import term


def _terms(words: str) -> frozenset[str]:
    return frozenset(map(term, words.split()))


# How descriptions praise and introduce themselves. These words choose nothing. They are listed as written, because
# their stems are those of words that do: excellent and Excel, performs and performance, specific and specification.
_FILLER = """
    ability able advanced ask asked asking asks assist assistance assistant assists based best better capabilities
    comprehensive cover covering covers deep detailed effective effectively efficient efficiently elite enable enables
    ensure ensures ensuring excellent expert expertise focus focused focuses focusing following follows general generic
    give gives good great guidance guide guidelines guides handle handles handling help helper helpers helpful helping
    helps high include includes including intelligent invoke invoked kind kinds like make makes making many master
    masters mention mentions misc miscellaneous modern multiple needed new offers perform performing performs powerful
    practice practices pro proactively professional proper provide provided provides providing purpose ready related
    relevant robust say says senior simple specialist specialized specializes specializing specific stuff supports
    thing things trigger triggers useful utilities utility various way ways well work working works"""
FILLER = frozenset(_FILLER.split())

# What an entry is, which its place already says.
KINDS = _terms("activity agent instruction mode prompt skill subagent tool workflow")

# Words that name no subject by themselves. A description needs one word besides these.
GENERIC = KINDS | _terms("""
    action ai appropriate basic code command common data default description development different everyday everything
    file function functionality information item job lot manage necessary operation possible problem process project
    question request required rule situation software task user""")

# Words of every field of software work. Swapping one for another does not make two descriptions differ.
BROAD = _terms("""
    add app application approach change check code codebase complete content current data development existing feature
    file full identify improve information issue output pattern program quality result software solution standard
    strategy system technique workflow""")
UNSPECIFIC = BROAD | GENERIC

# How people ask, whatever they ask for.
SMALL_TALK = _terms("""
    curious current get information interested know latest look possible recommend show suggest suggestion tell
    try wonder""")

# The first word stands for its line.
_SYNONYMS = """
    create generate generator write writer draft produce compose creation creator builder scaffold
    review reviewer audit auditor inspect assess critique
    debug debugger troubleshoot troubleshooter diagnose diagnosis diagnostics fix repair
    update edit modify revise amend
    delete remove erase
    search find lookup
    get fetch retrieve
    plan planner
    test tester
    analyze analyse analysis analyst analyzer
    optimize optimise optimisation optimizer tune
    summarize summarise summary
    verify verification validate validator
    deploy deployment
    document documentation doc
    architecture architect
    specification spec
    repository repo
    configuration config
    database db
    error exception failure
    bug defect
    color colour
    image picture photo
    javascript js
    typescript ts
    python py
    kubernetes k8s
    postgresql postgres
    accessibility a11y
    markdown md"""
SYNONYMS = {term(word): term(line.split()[0]) for line in _SYNONYMS.strip().split("\n") for word in line.split()}

# Steps of work that a request names, so that two entries on one subject can each own one.
ACTIONS = _terms("""
    create review debug update delete search get list plan test optimize deploy document implement migrate refactor
    monitor convert import export read send start stop open close verify""")

# Stages of work with few synonyms: an entry that never mentions one does not do it.
STAGES = _terms("plan setup test deploy document migrate monitor")

# With the verbs that authors use for one another. A verb in a name is not what the entry is about.
VERBS = ACTIONS | _terms("""
    add analyze build check clean evaluate examine explain extract improve investigate look polish prepare
    publish run search ship show summarize turn""")

# A request is about one of these or another, however the names are capitalised.
PRODUCTS = _terms("""
    android angular ansible aws azure bash csharp cpp dart django docker dotnet elixir fastapi flask flutter fsharp
    gcp gitlab golang graphql haskell ios java javascript jira kotlin kubernetes laravel linux macos mongodb mysql
    nextjs nodejs nuxt oracle perl php postgresql powershell python rails react redis ruby rust scala slack sqlite
    svelte swift terraform typescript vue""")
