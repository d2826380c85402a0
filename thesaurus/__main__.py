from thesaurus.cli import main

main(prog_name="thesaurus")
