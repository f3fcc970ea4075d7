"""Settings. Nothing needs configuring; docs/running.md lists what the environment can change."""

from pathlib import Path

from csp.constants import NONE, SELF
from platformdirs import user_data_dir

from mastermind_site import configuration as env
from mastermind_site.storage import data_folder, live_file

PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR.parent
# A wheel carries templates/ and static/ inside this package, where Django finds an app's own.
IN_A_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
DATA_DIR = data_folder.prepare(
    env.folder("MASTERMIND_DATA_DIR", default=user_data_dir("mastermind", appauthor=False))
)

DEBUG = env.flag("MASTERMIND_DEBUG", default=False)
SECRET_KEY = env.text("MASTERMIND_SECRET_KEY") or data_folder.secret_key(DATA_DIR)

_url = env.site_url("MASTERMIND_URL")
SITE_URL = _url.geturl() if _url else ""
HOSTED = SITE_URL.startswith("https:")
CONTACT = env.contact("MASTERMIND_CONTACT")
PROXY_COUNT = env.count("MASTERMIND_PROXY_COUNT")

# ALLOWED_HOSTS takes no address ranges, so `middleware.check_request` does its work.
ALLOWED_HOSTS = ["*"]
EXTRA_HOSTS = env.hosts("MASTERMIND_ALLOWED_HOSTS")
if _url:
    EXTRA_HOSTS.append(_url.netloc.removesuffix(f":{_url.port}"))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

if _url and HOSTED:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _url.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
else:
    # Over plain http browsers ignore this header and log a warning.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "mastermind_site",
    "mastermind_site.accounts",
    "games",
    "records",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",  # It puts its loader in front of the cached one.
    "mastermind_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "mastermind_site.apps.StaticFilesConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Before the host check, so that the page which refuses a host gets its style sheet.
    "mastermind_site.serving.static_files.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "mastermind_site.middleware.reload_older_pages",
    # Only a script can send a ticket, so its answer is never a page, and needs none of the rest.
    "games.middleware.tickets.answer_by_ticket",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "mastermind_site.middleware.check_request",
    "django.middleware.common.CommonMiddleware",
    # Outside all that sets cookies, because it keeps them for the second copy of a form.
    "games.middleware.second_press.answer_forms_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.middleware.visitors.recognise_visitor",
    "mastermind_site.middleware.ExpectedFailures",
]

ROOT_URLCONF = "mastermind_site.urls"
WSGI_APPLICATION = "mastermind_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"] if IN_A_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "games.templatetags.form_identity",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.middleware.visitors.present_player",
                "mastermind_site.views.site_switches",
            ],
        },
    },
]

DATABASES = {"default": env.database("DATABASE_URL", default=DATA_DIR / "db.sqlite3")}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = live_file.prepare(Path(DATABASES["default"]["NAME"]))
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "mastermind_site.accounts.passwords.LengthValidator"},
]
AUTHENTICATION_BACKENDS = ["mastermind_site.accounts.passwords.LimitedBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "games:board"
# Cookies do not tell ports apart, so another Django site on this computer would take `sessionid`.
SESSION_COOKIE_NAME = "mastermind_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

SIGNUP_OPEN = env.flag("MASTERMIND_SIGNUP", default=True)
ACCOUNT_ADAPTER = "mastermind_site.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "mastermind_site.accounts.forms.SignupForm",
    "change_password": "mastermind_site.accounts.forms.ChangePasswordForm",
    "reset_password": "mastermind_site.accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Mastermind: "
ACCOUNT_UNIQUE_EMAIL = False  # a parent's address may serve the whole family
# allauth's limits need a shared cache and do not say when to come back; see `games.limits`.
ACCOUNT_RATE_LIMITS = False

_mail = env.email("EMAIL_URL")
globals().update(_mail)
MAIL_IS_SET_UP = bool(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    env.sender("MASTERMIND_EMAIL_FROM") or f"mastermind@{_url.hostname if _url else 'localhost'}"
)

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"] if IN_A_CHECKOUT else []
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mastermind_site.serving.static_files.Storage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("it", "Italiano"), ("da", "Dansk")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# In a cookie, so that showing a message writes nothing to the database.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

DATA_UPLOAD_MAX_MEMORY_SIZE = 64_000
CSRF_FAILURE_VIEW = "mastermind_site.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "mastermind_site.serving.logs.FormatterWithoutKeys",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "plain",
        },
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        # Bad input is the sender's to mend, and the answer has told them how.
        "django.request": {"level": "ERROR"},
    },
}
