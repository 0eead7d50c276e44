"""litellm, imported once and set up to do nothing behind our back."""

import functools
import importlib
import os
from typing import Any


@functools.cache
def load_litellm(module: str = "") -> Any:
    """litellm, or one of its modules, without its downloads and `.env` loading.

    The first call takes seconds, so nothing imports it sooner.
    """
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    os.environ.setdefault("LITELLM_LOG", "CRITICAL")
    os.environ.setdefault("AIOHTTP_CONNECTOR_LIMIT_PER_HOST", "0")
    import litellm

    litellm.suppress_debug_info = True
    return importlib.import_module(f"litellm.{module}") if module else litellm
