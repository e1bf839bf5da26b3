"""Django's settings. docs/running.md lists the environment variables behind them."""

from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from adoptui.access.provider import Provider
from adoptui.core import environment

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # a wheel, or a checkout

DATA_DIR = environment.data_folder()
SILENCE_SECONDS = environment.seconds("ADOPTUI_SILENCE_SECONDS", 120)
SMALL_BATCH_SIZE = environment.number("ADOPTUI_SMALL_BATCH_SIZE", 2000, least=1, most=10_000)
PULL_REQUEST_SIZE = environment.number("ADOPTUI_PULL_REQUEST_SIZE", 2000, least=1, most=100_000)
RATE_LIMIT = environment.rate("ADOPTUI_RATE_LIMIT", "1200/minute")
IS_DEMO = environment.switch("ADOPTUI_DEMO")
NOTIFY_URL = environment.url_of("ADOPTUI_NOTIFY_URL", ("https", "http"))
NOTIFY_SECRET = environment.text("ADOPTUI_NOTIFY_SECRET")
PUBLIC_URL = environment.url_of("ADOPTUI_PUBLIC_URL", ("https", "http")).rstrip("/")
BROKER_URL = environment.url_of("CELERY_BROKER_URL", ("redis", "rediss"))
LOG_FORMAT = environment.choice("ADOPTUI_LOG_FORMAT", "text", ("text", "json"))
PROXIES = environment.number("ADOPTUI_PROXIES", 0, least=0, most=10)
TOKEN_MAX_DAYS = environment.number("ADOPTUI_TOKEN_MAX_DAYS", 365, least=1, most=3650)
MAX_REQUEST_BYTES = environment.number("ADOPTUI_MAX_REQUEST_MB", 64, least=1, most=10_000) * 10**6
OIDC = Provider.from_environment()
PASSWORD_SIGN_IN = environment.switch("ADOPTUI_PASSWORD_SIGN_IN", "on")
if not (PASSWORD_SIGN_IN or OIDC):
    raise ImproperlyConfigured(
        "Nobody could sign in. Set ADOPTUI_OIDC_ISSUER or ADOPTUI_PASSWORD_SIGN_IN=on."
    )

DEBUG = environment.switch("ADOPTUI_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.words("ADOPTUI_ALLOWED_HOSTS")]
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "adoptui",
    "adoptui.access",
    "adoptui.access.admin_config.AdminConfig",
    "adoptui.adoptions",
    "adoptui.api",
    "adoptui.audit",
    "adoptui.batches",
    "adoptui.clusters",
    "adoptui.configuration",
    "adoptui.imports",
    "adoptui.inventory",
    "adoptui.notifications",
    "adoptui.owners",
    "adoptui.repositories",
    "adoptui.rules",
    "adoptui.stacks",
    "adoptui.web",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "lucide",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "adoptui.audit.actors.request_id_middleware",
    "adoptui.web.traffic.log_request",
    "csp.middleware.CSPMiddleware",
    "adoptui.web.traffic.limit_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "adoptui.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "adoptui.urls"
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "access.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username"]},
    },
]
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
SECURE_SSL_REDIRECT = environment.switch("ADOPTUI_HTTPS_ONLY")
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # probes and scrapers bypass the proxy
SECURE_HSTS_SECONDS = 365 * 86400 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_SSL_REDIRECT
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = environment.switch("ADOPTUI_HTTPS") or SECURE_SSL_REDIRECT
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SESSION_COOKIE_SECURE else None
SESSION_COOKIE_NAME = "adoptui_demo_session" if IS_DEMO else "adoptui_session"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "adoptui.api.auth.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["adoptui.api.auth.HasRole"],
    "DEFAULT_THROTTLE_CLASSES": ["adoptui.api.throttling.UserRateLimit"],
    "DEFAULT_PARSER_CLASSES": ["adoptui.api.parsing.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["adoptui.api.filtering.Filters"],
    "DEFAULT_PAGINATION_CLASS": "adoptui.api.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "adoptui.api.openapi.Operation",
    "DEFAULT_METADATA_CLASS": "adoptui.api.options.AllowedMethods",
    "EXCEPTION_HANDLER": "adoptui.api.errors.answer",
    "UNICODE_JSON": False,  # a message may quote an unpaired surrogate, which UTF-8 cannot carry
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "adoptui",
    "DESCRIPTION": "Find AWS resources, adopt them into ACK or Crossplane, and follow each until verified.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",  # 3.0 has no valid way to say "this object, or null"
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "AdoptionState": "adoptui.adoptions.states.State",
        "AttachmentState": "adoptui.adoptions.models.AttachmentState",
        "Mechanism": "adoptui.mechanisms.MECHANISM_NAMES",
        "Mode": "adoptui.adoptions.states.Mode",
        "PullRequestState": "adoptui.repositories.models.PullRequestState",
        "ScanState": "adoptui.inventory.models.ScanState",
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "adoptui.core.logs.formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "adoptui": {
            "level": environment.choice("ADOPTUI_LOG_LEVEL", "info", ("debug", "info", "warning")).upper()
        },
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
