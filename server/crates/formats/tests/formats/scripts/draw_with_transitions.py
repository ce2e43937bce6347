"""Prints the DOT of a machine that has left its initial state."""

from transitions.extensions import GraphMachine

machine = GraphMachine(states=["idle", "busy"], transitions=[["go", "idle", "busy"]], initial="idle")
machine.go()
print(machine.get_graph().string())
