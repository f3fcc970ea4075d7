"""A secret sent as a link, which friends play while its sender watches."""
