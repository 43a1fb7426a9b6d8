"""What comes back from the site, compared with a plan.

`verify` is verification.py, which calls the modules beside it. captures/ reads what devices print, and optics/ checks
their modules and light. `asbuilt` is record/recording.py.
"""
