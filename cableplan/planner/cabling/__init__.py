"""From wires to the tables of links, cables and modules: what joins the floor's lengths to the choice of media."""
