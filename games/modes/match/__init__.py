"""Two people at one device, who take turns as codemaker."""
