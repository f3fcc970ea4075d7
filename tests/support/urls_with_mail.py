"""The routes of a site that has mail set up."""

from django.urls import include, path

from mastermind_site.accounts.urls import password_reset
from mastermind_site.urls import *  # noqa: F403
from mastermind_site.urls import urlpatterns as without_mail

urlpatterns = [*without_mail, path("accounts/", include(password_reset))]
