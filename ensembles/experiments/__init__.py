"""What each lesson measures: settings in, numbers out."""
