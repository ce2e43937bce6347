[(alphabet) (machine) (definition) (assertion) (import)] @fold
