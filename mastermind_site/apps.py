from django.contrib.staticfiles import apps as staticfiles


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    default = False
    # django-htmx also ships htmx 4 and extensions, whose imports cannot be given hashed names.
    ignore_patterns = [*staticfiles.StaticFilesConfig.ignore_patterns, "hx-*.js", "htm*-4.*"]
