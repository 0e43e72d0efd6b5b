"""Problems with random numbers, for Practice and for tests. Each kind draws numbers for a scene's words."""
