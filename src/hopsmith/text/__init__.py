"""The parse: sentences, mentions, typed values, pronouns and aliases, and facts."""
