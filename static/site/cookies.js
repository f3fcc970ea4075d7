export const cookie = (name) => document.cookie.match(`(?:^|; )${name}="?([^";]*)`)?.[1] ?? "";

/** From the cookie, which is current however old the page is. */
export const csrfToken = () => cookie("csrftoken");
