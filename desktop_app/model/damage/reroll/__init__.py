"""Finds the best use of one extra re-roll, by working backwards from the last die of a matchup to the first.

Where the engine carries the chances of states forwards, this carries their *values* backwards: a state's value is
the mean reward at the end, if the attacks go on from it.
"""
