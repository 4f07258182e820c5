from varro.cli import main

raise SystemExit(main())
