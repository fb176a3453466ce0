"""The states, the step function, and the one driver that runs it. Start with `states`."""
