"""The shop's regions and its tagging habits."""

US = "us-east-1"
EU = "eu-west-1"


def tag_map(team: str | None, env: str = "prod") -> dict[str, str]:
    """Nothing for a resource that no team has claimed."""
    return {"team": team, "env": env} if team else {}


def tag_list(
    team: str | None, env: str = "prod", *, key: str = "Key", value: str = "Value"
) -> list[dict[str, str]]:
    return [{key: name, value: text} for name, text in tag_map(team, env).items()]
