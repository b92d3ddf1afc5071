from annotation_server.cli import main

main(prog_name="samenloop")
