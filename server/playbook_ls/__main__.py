from playbook_ls.cli.main import main

main()
