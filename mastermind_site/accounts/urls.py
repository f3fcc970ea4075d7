"""Only the django-allauth views that this site uses, under the names that it expects."""

from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path

from games import slow
from mastermind_site.accounts import views

hashes = slow.posts_wait_in(slow.PASSWORDS)
takes_long = slow.posts_wait_in(slow.BULK)

urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", hashes(views.SignupView.as_view()), name="account_signup"),
    path("login/", hashes(views.LoginView.as_view()), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", hashes(allauth.password_change), name="account_change_password"),
    path("password/set/", hashes(allauth.password_set), name="account_set_password"),
    path("email/", hashes(views.change_email), name="account_email"),
    path("leaderboards/", views.choose_listing, name="account_listing"),
    path("data/", views.download_data, name="account_data"),
    path("delete/", takes_long(views.delete_account), name="account_delete"),
]

password_reset = [
    path("password/reset/", takes_long(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>.+)/$",
        hashes(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]

if settings.MAIL_IS_SET_UP:
    urlpatterns += password_reset
