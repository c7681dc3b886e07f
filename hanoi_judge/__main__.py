from hanoi_judge.cli.main import main

main()
