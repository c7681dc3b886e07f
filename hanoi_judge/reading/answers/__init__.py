"""Find the final answer in what a language model or a solver wrote."""
