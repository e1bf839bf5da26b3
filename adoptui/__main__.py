from adoptui.cli import main

main()
