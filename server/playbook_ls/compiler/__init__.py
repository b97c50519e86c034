"""The one compiler: from activities to the context that an agent gets."""
