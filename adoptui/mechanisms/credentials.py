"""Finds keys and tokens by their own form, in texts whose field does not give them away."""

from functools import cache, lru_cache
from importlib import import_module
from typing import Any

# Of detect-secrets. Its other detectors take ordinary names and IDs for secrets.
DETECTORS = (
    "aws.AWSKeyDetector",
    "azure_storage_key.AzureStorageKeyDetector",
    "basic_auth.BasicAuthDetector",
    "discord.DiscordBotTokenDetector",
    "github_token.GitHubTokenDetector",
    "gitlab_token.GitLabTokenDetector",
    "jwt.JwtTokenDetector",
    "npm.NpmDetector",
    "openai.OpenAIDetector",
    "private_key.PrivateKeyDetector",
    "pypi_token.PypiTokenDetector",
    "sendgrid.SendGridDetector",
    "slack.SlackDetector",
    "stripe.StripeDetector",
)
SHORTEST = 12  # of what any of them finds


@lru_cache(maxsize=4096)
def _is_flagged(text: str) -> bool:
    return any(any(detector.analyze_string(text)) for detector in _detectors())


def holds_credential(text: str) -> bool:
    return len(text) >= SHORTEST and _is_flagged(text)


@cache
def _detectors() -> list[Any]:
    """Loaded late, since the linter must start quickly."""
    places = (detector.partition(".") for detector in DETECTORS)
    return [getattr(import_module(f"detect_secrets.plugins.{module}"), name)() for module, _, name in places]
