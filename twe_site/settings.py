"""Settings, read from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from twe_site import databases, home

env = environ.Env()

_package = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

TWE_DATA_DIR = (
    Path(env.str("TWE_DATA_DIR", "") or platformdirs.user_data_dir("twe-table", appauthor=False))
    .expanduser()
    .resolve()
)
TWE_PUBLIC_URL: str = env.str("TWE_PUBLIC_URL", "").rstrip("/")
TWE_SECRET_KEY: str = env.str("TWE_SECRET_KEY", "")
TWE_LARGEST_BODY = 1024 * 1024

_public = urlsplit(TWE_PUBLIC_URL)
if TWE_PUBLIC_URL and (
    _public.scheme not in ("http", "https") or not _public.hostname or _public.path
):
    raise ImproperlyConfigured(
        f"TWE_PUBLIC_URL: “{TWE_PUBLIC_URL}” must look like https://example.org, with no path."
    )

DEBUG = False
_kept_key = home.secret_key(TWE_DATA_DIR)
SECRET_KEY = TWE_SECRET_KEY or _kept_key
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"] if TWE_PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [TWE_PUBLIC_URL] if TWE_PUBLIC_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _public.scheme == "https"
# Under no-referrer, browsers send plain forms with a null Origin, which fails the CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_FAILURE_VIEW = "sheets.views.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = TWE_LARGEST_BODY

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
    "template_partials.apps.SimpleAppConfig",
    "rules",
    "sheets",
    "twe_site",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "twe_site.policy.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sheets.views.errors.RefusalMiddleware",
]

ROOT_URLCONF = "twe_site.urls"

_template_sources = ["twe_site.loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _template_sources)],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "sheets.templatetags.commands",
                "sheets.templatetags.parts",
                "sheets.templatetags.regions",
            ],
        },
    }
]

_database_url = env.str("DATABASE_URL", "")
DATABASES = {
    "default": databases.postgresql(_database_url)
    if _database_url
    else databases.sqlite(TWE_DATA_DIR / "twe.sqlite3")
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT: Path | None = TWE_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "twe_site.static_files.Storage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It would report each of its attempts to reconnect, several times a second.
        "psycopg.pool": {"level": "ERROR"},
    },
}
