#!/usr/bin/env python
from adoptui.cli import main

if __name__ == "__main__":
    main()
