"""Posts what a watch link shows to a webhook. Nothing is sent from inside a request."""
