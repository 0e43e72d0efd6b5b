"""Where the bundled files are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_INSTALLED_ASSETS = _PACKAGE / "assets"
_CHECKOUT_ASSETS = _PACKAGE.parent / "assets"
ASSETS = _INSTALLED_ASSETS if _INSTALLED_ASSETS.is_dir() else _CHECKOUT_ASSETS
