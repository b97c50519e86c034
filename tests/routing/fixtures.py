REVIEW = "Review pull requests for bugs and style."
INVOICES = "Reconcile supplier invoices against purchase orders."


def skill(path, description, more=""):
    """A fixture's skill, named after its folder."""
    return f"//- {path}/SKILL.md\n---\nname: {path.rpartition('/')[2]}\ndescription: {description}\n{more}---\n"


def playbook(**activities):
    sections = "".join(f"### {name}\n{body}\n\n" for name, body in activities.items())
    return f"//- PLAYBOOK.md\n## Activities\n\n{sections}"
