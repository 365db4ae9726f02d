from semsim.ui.main import main

main()
