"""Blind grading of stories: picks unread games, packs a run for graders, and counts the grades."""
