import subprocess
import sys

SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(["django", "spacy", "simplemma", "msgspec"]))
from ml.core import model, registry, training
for each in registry.ENTRIES:
    registry.head_type(each)

del sys.modules["simplemma"], sys.modules["msgspec"]
from annotation_server.commands import predict, score, train
from ml import files, paper, reading
"""


def test_the_networks_import_without_the_servers_libraries_and_their_commands_without_django():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
