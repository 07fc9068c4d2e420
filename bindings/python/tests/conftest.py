"""What the tests share. scripts/bindings names the programs that they run."""

import pytest
import qdsa


@pytest.fixture(params=qdsa.CURVES)
def key(request: pytest.FixtureRequest) -> qdsa.KeyPair:
    return qdsa.KeyPair.from_seed(bytes(range(32)), request.param)
