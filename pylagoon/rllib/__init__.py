"""Ray: AgentBrain trained by RLlib, and evaluations on a cluster. See docs/ray.md.

Ray reads its environment when it is imported, so enter `cluster.connected` before importing
`module` or `training`.
"""
