"""The pictures and sentences of the bagging lesson."""
