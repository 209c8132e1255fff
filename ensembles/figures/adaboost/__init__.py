"""The pictures and sentences of the AdaBoost lesson."""
