from tests.storage.conftest import history, reopen  # noqa: F401
