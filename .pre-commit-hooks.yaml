- id: playbook-ls
  name: playbook-ls
  description: Check the Markdown that instructs AI agents.
  entry: playbook-ls check
  language: python
  # Deleting or renaming any file can break a reference in another.
  pass_filenames: false
  always_run: true
