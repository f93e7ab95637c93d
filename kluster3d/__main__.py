from kluster3d.cli import main

main()
