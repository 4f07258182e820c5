"""A blind questionnaire on generated and genuine passages, and its scoring."""
