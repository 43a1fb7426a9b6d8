from cableplan.cli.main import app

app(prog_name="cableplan")
