#!/usr/bin/env python
from adoptui.cli.main import main

if __name__ == "__main__":
    main()
