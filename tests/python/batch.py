"""`beebworld batch` implemented with the package, for running recorded cases against a wheel.

The arguments are game files.
"""
import json
import sys

import beebworld

games = beebworld.open_games(*sys.argv[1:])
for line in sys.stdin:
    try:
        world = beebworld.load(json.loads(line), games=games)
        results = world.run()
        print(json.dumps({**world.to_scene(), "results": results}))
    except beebworld.Error as error:
        print(json.dumps({"error": str(error), "code": error.code}))
