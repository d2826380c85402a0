"""Answers to questions about a thesaurus, with no parser and none of a build's libraries."""
