"""With this folder on its path, a background worker starts with the tripwire armed."""

import json
import os

from tests.support.faults import tripwire

tripwire.Tripwire(**json.loads(os.environ[tripwire.ORDERS])).arm()
