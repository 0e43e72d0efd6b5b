"""Start Softmax Explorer from a checkout."""

from explorer.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
