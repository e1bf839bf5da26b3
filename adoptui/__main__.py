from adoptui.cli.main import main

main()
