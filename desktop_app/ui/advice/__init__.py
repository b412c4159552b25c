"""The Advice panel and its pages."""
