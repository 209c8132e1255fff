"""The pictures and sentences of the gradient boosting lesson."""
