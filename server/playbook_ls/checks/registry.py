"""Every check by its code, which is its file's name. The file's docstring is its page in the docs."""

from playbook_ls.checks import (
    ambiguous_description,
    case_mismatch,
    cyclic_dependency,
    duplicate_content,
    duplicate_name,
    import_too_deep,
    invalid_frontmatter,
    invalid_name,
    invalid_playbook,
    misrouted_example,
    missing_heading,
    missing_reference,
    not_loaded,
    outside_workspace,
    over_budget,
    shadowed_skill,
    truncated_by_host,
    unreadable_file,
    unused_instruction,
    vague_description,
)

CHECKS = {
    module.__name__.rpartition(".")[2].replace("_", "-"): module
    for module in (
        ambiguous_description,
        case_mismatch,
        cyclic_dependency,
        duplicate_content,
        duplicate_name,
        import_too_deep,
        invalid_frontmatter,
        invalid_name,
        invalid_playbook,
        misrouted_example,
        missing_heading,
        missing_reference,
        not_loaded,
        outside_workspace,
        over_budget,
        shadowed_skill,
        truncated_by_host,
        unreadable_file,
        unused_instruction,
        vague_description,
    )
}
