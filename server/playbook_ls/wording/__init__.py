"""What words say: terms, rival and vague descriptions, ranking, repeated passages. Text in, verdicts out."""
