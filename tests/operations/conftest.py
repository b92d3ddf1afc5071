import pytest

from tests import services


@pytest.fixture(scope="session")
def team_services():
    if not services.AVAILABLE:
        pytest.skip("PostgreSQL and Redis are not installed")
    with services.team_services() as both:
        yield both


@pytest.fixture
def postgresql(team_services):
    """The environment of an installation on a new PostgreSQL database."""
    return services.environment_for(*team_services)
